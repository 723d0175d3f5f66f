"""What the forms that set up a match share: its length, own dice, and estimates of its duration."""
