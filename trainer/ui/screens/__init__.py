"""The screens. They post messages, and only the app knows which screen follows."""
