from playground.ui.frame import show_topic

show_topic(__file__)
