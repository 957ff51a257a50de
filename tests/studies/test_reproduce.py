"""Each study, at a size that is too small for its verdicts to mean much."""

from support import summary_of, table, v2x


def reproduce(folder, *arguments):
    done = v2x("reproduce", *arguments, "--out", folder)
    assert done.returncode == 0, done.stderr
    claims = summary_of(folder)["claims"]
    assert all(f"{claim['verdict'].upper()}: {claim['text']}" in done.stdout for claim in claims)
    assert "data:image/png" in (folder / "report.html").read_text()
    return claims


def test_dqn_draws_the_figures_and_judges_six_claims(tmp_path):
    assert len(reproduce(tmp_path, "dqn", "--episodes=2", "--set=duration_s=0.2")) == 6
    assert {f"figure{n}.png" for n in range(4, 9)} <= {path.name for path in tmp_path.iterdir()}
    power = {
        (row["allocator"], row["links"]): row["tx_power_mw"] for row in table(tmp_path, "kpis")
    }
    assert len(power) == 30
    assert round(float(power["greedy", "300"]), 1) == 199.5
