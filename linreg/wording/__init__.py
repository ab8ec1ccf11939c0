"""Facts in, sentences out. All of it is plain text, which whoever shows it escapes."""
