"""Published language models: fetched once from their hub, and made to run on ONNX Runtime."""
