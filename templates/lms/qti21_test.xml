<?xml version="1.0" encoding="UTF-8"?>
<assessmentTest xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1" identifier="{{ name }}" title="{{ title }}">
<outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
<outcomeDeclaration identifier="MAXSCORE" cardinality="single" baseType="float"><defaultValue><value>{{ points|points }}</value></defaultValue></outcomeDeclaration>
{# Everything is handed in at once, so that no worked solution is shown while answers can still be changed. #}
<testPart identifier="problems" navigationMode="nonlinear" submissionMode="simultaneous">
<itemSessionControl maxAttempts="1" showFeedback="false" showSolution="false"/>
{% for heading, codes in sections %}
<assessmentSection identifier="problem_{{ loop.index }}" title="{{ heading }}" visible="true">
<selection select="1"/>
{% for code in codes %}
<assessmentItemRef identifier="{{ code }}" href="{{ code }}.xml"/>
{% endfor %}
</assessmentSection>
{% endfor %}
</testPart>
<outcomeProcessing><setOutcomeValue identifier="SCORE"><sum><testVariables variableIdentifier="SCORE"/></sum></setOutcomeValue></outcomeProcessing>
</assessmentTest>
