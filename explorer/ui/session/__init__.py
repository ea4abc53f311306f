"""What is kept for each visitor: the values of the controls, the uploads and the jobs."""
