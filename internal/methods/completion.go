package methods

// TopicSettings holds the flags of the topic methods.
type TopicSettings struct{}

func completionMethods() []Method { return nil }
