"""What a teacher puts to a class: questions and lessons."""
