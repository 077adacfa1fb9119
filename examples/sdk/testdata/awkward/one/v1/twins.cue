package v1

// These differ from other fields only in case or punctuation.
#Names: {
	proxyUrl?: #Policy
	maxAge?:   #Rotation
}
