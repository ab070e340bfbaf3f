"""The log and the chat beside the boards, and what is said over them."""
