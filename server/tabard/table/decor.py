"""What is put on a map to be looked at: drawings, text and props."""

from tabard.table import drawings, props

FEATURES = drawings.FEATURE, props.FEATURE
