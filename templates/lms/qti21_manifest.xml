<?xml version="1.0" encoding="UTF-8"?>
<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="{{ name }}_manifest">
<metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{{ name }}" type="imsqti_test_xmlv2p1" href="test.xml"><file href="test.xml"/>
{% for code in figures %}
<dependency identifierref="{{ code }}"/>
{% endfor %}
</resource>
{% for code, files in figures.items() %}
<resource identifier="{{ code }}" type="imsqti_item_xmlv2p1" href="{{ code }}.xml"><file href="{{ code }}.xml"/>{% for file in files %}<file href="{{ file }}"/>{% endfor %}</resource>
{% endfor %}
</resources>
</manifest>
