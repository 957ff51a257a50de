"""Play one episode at random: first by agent, as PettingZoo does, and then on arrays."""

import numpy as np

from v2x_nodes.training.parallel_env import V2xParallelEnv

env = V2xParallelEnv("underlay", ["traffic.vehicles=20"])

observations, infos = env.reset(seed=1)
while env.agents:
    actions = {agent: env.action_space(agent).sample() for agent in env.agents}
    observations, rewards, terminations, truncations, infos = env.step(actions)
print("outage", env.kpis()["outage"])

rng, rows, over = np.random.default_rng(1), env.reset_arrays(seed=1), False
while not over:
    rows, rewards, over = env.step_arrays(rng.integers(60, size=len(rows)))
print("outage", env.kpis()["outage"])
env.close()
