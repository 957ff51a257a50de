<?xml version="1.0" encoding="UTF-8"?>
<!-- Buildings stand 10 m from a street's centre: two lanes and a pavement of 3 m. -->
<additional>
    <poly id="block00" type="building" color="196,190,180" fill="1" layer="-1" shape="-100,-100 -10,-100 -10,-10 -100,-10"/>
    <poly id="block01" type="building" color="196,190,180" fill="1" layer="-1" shape="-100,10 -10,10 -10,423 -100,423"/>
    <poly id="block02" type="building" color="196,190,180" fill="1" layer="-1" shape="-100,443 -10,443 -10,856 -100,856"/>
    <poly id="block03" type="building" color="196,190,180" fill="1" layer="-1" shape="-100,876 -10,876 -10,1289 -100,1289"/>
    <poly id="block04" type="building" color="196,190,180" fill="1" layer="-1" shape="-100,1309 -10,1309 -10,1399 -100,1399"/>
    <poly id="block10" type="building" color="196,190,180" fill="1" layer="-1" shape="10,-100 240,-100 240,-10 10,-10"/>
    <poly id="block11" type="building" color="196,190,180" fill="1" layer="-1" shape="10,10 240,10 240,423 10,423"/>
    <poly id="block12" type="building" color="196,190,180" fill="1" layer="-1" shape="10,443 240,443 240,856 10,856"/>
    <poly id="block13" type="building" color="196,190,180" fill="1" layer="-1" shape="10,876 240,876 240,1289 10,1289"/>
    <poly id="block14" type="building" color="196,190,180" fill="1" layer="-1" shape="10,1309 240,1309 240,1399 10,1399"/>
    <poly id="block20" type="building" color="196,190,180" fill="1" layer="-1" shape="260,-100 490,-100 490,-10 260,-10"/>
    <poly id="block21" type="building" color="196,190,180" fill="1" layer="-1" shape="260,10 490,10 490,423 260,423"/>
    <poly id="block22" type="building" color="196,190,180" fill="1" layer="-1" shape="260,443 490,443 490,856 260,856"/>
    <poly id="block23" type="building" color="196,190,180" fill="1" layer="-1" shape="260,876 490,876 490,1289 260,1289"/>
    <poly id="block24" type="building" color="196,190,180" fill="1" layer="-1" shape="260,1309 490,1309 490,1399 260,1399"/>
    <poly id="block30" type="building" color="196,190,180" fill="1" layer="-1" shape="510,-100 740,-100 740,-10 510,-10"/>
    <poly id="block31" type="building" color="196,190,180" fill="1" layer="-1" shape="510,10 740,10 740,423 510,423"/>
    <poly id="block32" type="building" color="196,190,180" fill="1" layer="-1" shape="510,443 740,443 740,856 510,856"/>
    <poly id="block33" type="building" color="196,190,180" fill="1" layer="-1" shape="510,876 740,876 740,1289 510,1289"/>
    <poly id="block34" type="building" color="196,190,180" fill="1" layer="-1" shape="510,1309 740,1309 740,1399 510,1399"/>
    <poly id="block40" type="building" color="196,190,180" fill="1" layer="-1" shape="760,-100 850,-100 850,-10 760,-10"/>
    <poly id="block41" type="building" color="196,190,180" fill="1" layer="-1" shape="760,10 850,10 850,423 760,423"/>
    <poly id="block42" type="building" color="196,190,180" fill="1" layer="-1" shape="760,443 850,443 850,856 760,856"/>
    <poly id="block43" type="building" color="196,190,180" fill="1" layer="-1" shape="760,876 850,876 850,1289 760,1289"/>
    <poly id="block44" type="building" color="196,190,180" fill="1" layer="-1" shape="760,1309 850,1309 850,1399 760,1399"/>
</additional>
