"""A screen is a blueprint whose view `page` renders a template that extends layout.html."""

from notemart.workbench.screens import agreement, home, progress, review, search, values

# By their titles, in the order of the menu.
SCREENS = {
    "Tasks": home.screen,
    "Search": search.screen,
    "Review": review.screen,
    "Values": values.screen,
    "Agreement": agreement.screen,
    "Progress": progress.screen,
}
