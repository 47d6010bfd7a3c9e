"""The teacher's tools: the contest and the JupyterLite site."""
