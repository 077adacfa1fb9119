package admit

// Stored returns an object as the server reads it from etcd: pruned, with its defaults, and not judged.
func (s *Server) Stored(obj Object) Object {
	stored, _, _ := s.decode(obj)
	return stored
}
