from playground.ui.navigation import show_page

show_page(__file__)
