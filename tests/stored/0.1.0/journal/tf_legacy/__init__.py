"""Stands in for libraries that TensorFlow has dropped. It belongs to this project: edit freely."""
