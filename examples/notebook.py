# %% Three allocators at three densities. Run this file, or open its cells in VS Code or Jupyter.
import matplotlib.pyplot as plt

import v2x_nodes as v2x

base = v2x.load("highway_nr", {"duration_s": 2, "warm_up_s": 1, "episodes": 4, "tbs": "fixed"})
figure, panels = plt.subplots(1, 3, figsize=(11, 3), sharey=True, layout="constrained")
for axes, density in zip(panels, (50, 100, 200), strict=True):
    scenario = v2x.load(base, {"traffic": {"density_per_km": density, "vehicles": 2 * density}})
    for allocator in ("sps", "random", "dqn"):
        prr = v2x.run(scenario, seed=1, allocator=allocator).tables["prr_by_distance"]
        prr.plot("distance_m", "prr", ax=axes, label=allocator, title=f"{density} vehicles per km")
        axes.fill_between(prr.distance_m, prr.prr_low, prr.prr_high, alpha=0.2)

# %% A scheduler of your own against the standard's, in the same episodes
from soonest import Soonest  # noqa: E402

scenario = v2x.load(base, {"traffic.density_per_km": 150, "traffic.vehicles": 300})
theirs = v2x.run(scenario, seed=1, allocator="sps")
ours = v2x.run(scenario, seed=1, allocator=Soonest, allocator_options={"spread_slots": 30})
for kpi in ("prr", "latency_ms_p95"):
    print(f"{kpi}: {theirs.kpis[kpi]:.4g} with sps. Soonest minus sps: {ours.minus(theirs)[kpi]}")

# %% Why were packets lost, and who was in the way?
packets = v2x.run(scenario, seed=1, episodes=1, trace=v2x.Trace(from_s=1.5)).tables["packets"]
lost = packets.query("final and cause != 'decoded'")
print(lost.cause.value_counts())
print(lost.groupby(["sender", "interferer"]).size().nlargest(5))

# %% Step by step, with a risky driver
with v2x.Simulation(v2x.load("manhattan_nr", {"duration_s": 3}), seed=1) as sim:
    sim.inject("veh3", "speeding")
    speeds_mps = [record.traffic.speed_mps[record.traffic.name.index("veh3")] for record in sim]
print(f"veh3 went from {speeds_mps[0]:.1f} to {speeds_mps[-1]:.1f} m/s")
print(sim.result().tables["events"])

# %%
plt.show()
