from playground.ui.preprocessing.page import show_preprocessing_page

show_preprocessing_page(__file__)
