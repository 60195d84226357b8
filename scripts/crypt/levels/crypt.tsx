<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="crypt" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="../art/tiles.png" width="128" height="64"/>
 <tile id="7">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="1" width="14" height="14">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <animation>
   <frame tileid="9" duration="120"/>
   <frame tileid="10" duration="120"/>
   <frame tileid="11" duration="120"/>
  </animation>
 </tile>
 <tile id="12" type="cracked"/>
 <tile id="13" type="cracked"/>
</tileset>
