from library import absolute, fallback
