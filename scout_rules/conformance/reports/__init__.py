"""Reports for people and for CI servers. Text from outside stays text in all of them."""
