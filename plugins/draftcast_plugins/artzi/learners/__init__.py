"""The learners of Artzi, Pantel and Gamon's paper."""
