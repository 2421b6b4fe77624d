"""The parts of the `ranker` scorer: its evidence, features, trees and explanations."""
