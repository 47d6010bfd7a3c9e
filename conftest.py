import os

# Kernels and servers inherit this, so no test touches the journal of whoever runs it.
os.environ["GOLF_WIDGET_JOURNAL"] = "off"
