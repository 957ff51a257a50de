# The DQN paper's recipe with none of our departures from it. docs/dqn-paper.md shows how it does.
format: 1
extends: underlay
allocator: dqn_paper
training:
  paper: {credit: shared, latency_unit_ms: 1, replay: 100, discount: 0.99, last_learning_rate: 0.001}
