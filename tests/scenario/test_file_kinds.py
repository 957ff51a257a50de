"""A file is known by its contents, whatever its ending."""

import bz2
import gzip
import re

import pytest

from support import own_scenario
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import ScenarioSource, load_scenario

NET = '<net-file value="n.net.xml"/>'


@pytest.mark.parametrize("name", ["s.sumo.cfg", "s.cfg", "s.xml", "s.yaml", "s", "007", "grid"])
def test_a_sumo_configuration_is_taken_under_any_name(tmp_path, monkeypatch, name):
    config = own_scenario(tmp_path).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    source = "./grid" if name == "grid" else name  # The built-in source goes first.
    (tmp_path / "extends.yml").write_text(f"extends: {name}")
    (tmp_path / "source.yml").write_text(f"traffic: {{source: {source}}}")
    scenarios = [
        load_scenario(name),
        load_scenario("extends.yml"),
        load_scenario("source.yml"),
        ScenarioSource("source.yml", tmp_path).with_changes("plan.yaml", tmp_path),
    ]
    for scenario in scenarios:
        assert scenario.traffic.is_users
        assert scenario.traffic.source == str(config)
        assert (scenario.drivers.risky_per_hour, scenario.safety.warner) == (0, "none")
    assert load_scenario("manhattan", [f"traffic.source={source}"]).traffic.source == str(config)
    assert load_scenario("manhattan", ["traffic.source=grid"]).traffic.source == "grid"


@pytest.mark.parametrize(
    "contents",
    [
        f"<sumoConfiguration>{NET}</sumoConfiguration>".encode(),
        f"<?xml version='1.0'?><!-- {'licence ' * 900} --><input>{NET}</input>".encode("utf-8-sig"),
        f"<configuration xmlns='urn:sumo'>{NET}</configuration>".encode("utf-16"),
    ],
    ids=["new root", "other root", "utf-16"],
)
def test_a_configuration_may_have_any_root_and_encoding(tmp_path, contents):
    (tmp_path / "s").write_bytes(contents)
    assert load_scenario(tmp_path / "s").traffic.source == str(tmp_path / "s")


def test_yaml_is_yaml_under_sumos_ending(tmp_path):
    (tmp_path / "s.sumocfg").write_text("seed: 5")
    assert load_scenario(tmp_path / "s.sumocfg").seed == 5


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (b"<net><edge id='a'/></net>", "it is a SUMO network; give the SUMO configuration"),
        (gzip.compress(b"<net/>", mtime=0), "it is a SUMO network"),
        (b"<routes/>", "it is a SUMO route file"),
        (b"<additional/>", "it is a SUMO additional file"),
        (b"<nodes/>", "it is an input file of netconvert"),
        (b"<netconvertConfiguration/>", "it is a netconvert configuration"),
        (b"<configuration><node-files value='a'/></configuration>", "it is a netconvert conf"),
        (f"<configuration>{NET}<output-file/></configuration>".encode(), "it is the conf"),
        (f"<duarouterConfiguration>{NET}</duarouterConfiguration>".encode(), "it is the conf"),
        (gzip.compress(b"<configuration/>", mtime=0), "it is a compressed SUMO configuration"),
        (b"<launch><copy file='a'/></launch>", "it is a Veins launch file"),
        (bz2.compress(b"<osm/>"), "it is an OpenStreetMap extract; `v2x import` makes"),
        (b"\0\0\0\x0d\x0a\x09OSMHeader\x18", "it is an OpenStreetMap extract in a binary"),
        (b"PK\x03\x04\x14\0", "it is an archive"),
        (b"<html/>", "it is an XML file of another kind"),
        (b"<configura", "cut off or damaged"),
        (gzip.compress(b"<net/>", mtime=0)[:14], "cut off or damaged"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_another_file_is_refused_as_what_it_is(tmp_path, contents, message):
    (path := tmp_path / "given.sumocfg").write_bytes(contents)
    with pytest.raises(BadInput, match=re.escape(f"{path}: {message}")):
        load_scenario(path)
    blamed = f"command line: traffic.source: {path}: {message}"
    with pytest.raises(BadInput, match=re.escape(blamed)):
        load_scenario("manhattan", [f"traffic.source={path}"])


def test_a_missing_file_and_a_misspelt_source_are_told_apart():
    with pytest.raises(BadInput, match=r"traffic\.source: .*/gone\.sumo\.cfg: No such file"):
        load_scenario("manhattan", ["traffic.source=gone.sumo.cfg"])
    with pytest.raises(BadInput, match="the nearest valid one is 'grid'"):
        load_scenario("manhattan", ["traffic.source=gird"])
