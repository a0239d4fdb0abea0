<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="overworld" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="overworld.png" width="128" height="16"/>
 <tile id="0" type="plains"/>
 <tile id="1" type="forest"/>
 <tile id="2" type="hills"/>
 <tile id="3" type="water"/>
 <tile id="4" type="ocean"/>
 <tile id="5" type="road"/>
</tileset>
