from playground.ui.data_page import show_data_page

show_data_page(__file__)
