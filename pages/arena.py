from playground.ui.arena_page import show_arena_page

show_arena_page(__file__)
