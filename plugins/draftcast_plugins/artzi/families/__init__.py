"""The feature families of Artzi, Pantel and Gamon's paper."""
