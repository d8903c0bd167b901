"""A screen is a blueprint whose view `page` renders a template that extends layout.html."""

from notemart.workbench.screens import home, review

# By their titles, in the order of the menu.
SCREENS = {
    "Tasks": home.screen,
    "Review": review.screen,
}
