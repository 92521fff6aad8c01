"""What creatures and machines do to their prey."""
