tensorflow::MetaGraphDef saved;
TF_CHECK_OK(ReadBinaryProto(Env::Default(), "out/model.pb", &saved));
