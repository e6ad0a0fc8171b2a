<question type="cloze">
<name><text>{{ code }}</text></name>
{% for tag, (html, figures) in texts.items() %}
<{{ tag }} format="html"><text><![CDATA[{{ html|safe }}]]></text>
{% for name, content in figures.items() %}
<file name="{{ name }}" path="/" encoding="base64">{{ content|safe }}</file>
{% endfor %}
</{{ tag }}>
{% endfor %}
<penalty>0</penalty><hidden>0</hidden><idnumber>{{ code }}</idnumber>
</question>
