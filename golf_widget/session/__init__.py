"""What is happening at one table. It knows nothing of widgets, and is tested without one."""
