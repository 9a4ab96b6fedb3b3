"""The views of the quizzes' questions."""
