"""Each study, at a size that is too small for its verdicts to mean much."""

from support import summary_of, table, v2x_in_process


def reproduce(folder, *arguments):
    done = v2x_in_process("reproduce", *arguments, "--out", folder)
    assert done.returncode == 0, done.stderr
    claims = summary_of(folder)["claims"]
    assert all(f"{claim['verdict'].upper()}: {claim['text']}" in done.stdout for claim in claims)
    assert "data:image/png" in (folder / "report.html").read_text()
    return claims


def test_dqn_draws_the_figures_and_judges_the_claims(tmp_path):
    assert len(reproduce(tmp_path, "dqn", "--episodes=2", "--set=duration_s=0.2")) == 8
    assert {f"figure{n}.png" for n in range(4, 9)} <= {path.name for path in tmp_path.iterdir()}
    power = {
        (row["allocator"], row["links"]): row["tx_power_mw"] for row in table(tmp_path, "kpis")
    }
    assert len(power) == 35
    assert round(float(power["greedy", "300"]), 1) == 199.5


def test_tbs_draws_the_figures_and_the_papers_verdicts_stand(tmp_path):
    claims = reproduce(tmp_path, "tbs", "--episodes=2", "--set=duration_s=0.5")
    assert {f"figure{n}.png" for n in range(2, 6)} <= {path.name for path in tmp_path.iterdir()}
    assert [claims[i]["verdict"] for i in (0, 3, 5)] == ["held"] * 3


def test_mode4_compares_every_published_point(tmp_path):
    small = [
        "--episodes=1",
        "--set=traffic.vehicles=200",
        "--set=warm_up_s=0",
        "--set=duration_s=0.3",
    ]
    [claim] = reproduce(tmp_path, "mode4", *small)
    assert (len(claim["checks"]), len(table(tmp_path, "prr"))) == (9, 45)


TINY = ["--episodes=2", "--set=warm_up_s=0", "--set=duration_s=0.2", "--set=traffic.length_m=200"]


def test_dsrc_compares_every_published_point(tmp_path):
    light, loaded = reproduce(tmp_path, "dsrc", *TINY)
    assert (len(light["checks"]), len(loaded["checks"])) == (17, 2)
    assert len(table(tmp_path, "prr")) == 19 * 6


def test_mode2_compares_every_bin(tmp_path):
    [claim] = reproduce(tmp_path, "mode2", *TINY)
    assert (len(claim["checks"]), len(table(tmp_path, "prr"))) == (4, 15 + 35 + 35 + 50)


def test_radios_compares_every_arm(tmp_path):
    assert len(reproduce(tmp_path, "radios", *TINY)) == 3
    assert len(table(tmp_path, "arms")) == 30


def test_safety_compares_every_arm(tmp_path):
    assert len(reproduce(tmp_path, "safety", "--episodes=2", "--set=duration_s=0.2")) == 4
    assert len(table(tmp_path, "arms")) == 54
