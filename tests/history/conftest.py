from tests.support.network import network, serve

__all__ = ["network", "serve"]
