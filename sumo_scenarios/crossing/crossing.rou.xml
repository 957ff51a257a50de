<?xml version="1.0" encoding="UTF-8"?>
<!-- With no dawdling, the two cars arrive when the episode means them to. -->
<routes>
    <vType id="car" length="5" width="2" height="1.6" decel="2.5" emergencyDecel="7" sigma="0" speedDev="0"/>
    <vType id="parked" length="5" width="2" height="1.6" minGap="0.2"/>
</routes>
