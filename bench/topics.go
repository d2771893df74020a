package main

// topicRows times the topic models.
func topicRows() []row { return nil }
