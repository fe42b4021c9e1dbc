"""What a run says of each clause. In go evidence and findings; out come clause results."""
