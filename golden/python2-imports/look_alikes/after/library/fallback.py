try:
    import absolute
except ImportError:
    from . import absolute
