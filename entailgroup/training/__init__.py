"""Fit models with scikit-learn and store them as ONNX."""
