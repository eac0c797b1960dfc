"""Questions that are asked with no story, where the method is the lesson."""
