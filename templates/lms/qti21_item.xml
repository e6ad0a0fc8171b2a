<?xml version="1.0" encoding="UTF-8"?>
<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ code }}" title="{{ code }}" adaptive="false" timeDependent="false">
{% for name, type, right in responses %}
<responseDeclaration identifier="{{ name }}" cardinality="single" baseType="{{ type }}"><correctResponse><value>{{ right }}</value></correctResponse></responseDeclaration>
{% endfor %}
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float" normalMaximum="{{ points|points }}"><defaultValue><value>0</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ points|points }}</value></defaultValue></outcomeDeclaration>
<outcomeDeclaration identifier="RIGHT" cardinality="single" baseType="float"/>
<outcomeDeclaration identifier="COUNTED" cardinality="single" baseType="float"/>
<outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
<itemBody>
{{ body|safe }}
</itemBody>
<responseProcessing>
{{ scoring|safe }}
<setOutcomeValue identifier="FEEDBACK"><baseValue baseType="identifier">solution</baseValue></setOutcomeValue>
</responseProcessing>
<modalFeedback outcomeIdentifier="FEEDBACK" identifier="solution" showHide="show">
{{ solution|safe }}
</modalFeedback>
</assessmentItem>
