Status Wrong(const string& folder, GraphDef* graph) {
  const string path = folder + "/net.meta";
  Status status = ReadBinaryProto(Env::Default(),
                                  path, graph);
  return status;
}

Status Right() {
  // ReadBinaryProto(Env::Default(), "out/frozen.pb", &saved) would be wrong.
  GraphDef graph;
  return ReadBinaryProto(Env::Default(), "out/frozen.pb", &graph);
}
