<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ title }}">
<section ident="root_section">
{% for group in groups %}
<section ident="{{ quiz }}_problem_{{ group.number }}" title="{{ group.title }}">
<selection_ordering><selection><selection_number>1</selection_number><selection_extension><points_per_item>{{ group.points|points }}</points_per_item></selection_extension></selection></selection_ordering>
{% for item in group.pool %}
<item ident="{{ item.code }}" title="{{ item.code }}">
<itemmetadata><qtimetadata>
<qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>fill_in_multiple_blanks_question</fieldentry></qtimetadatafield>
<qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ group.points|points }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>
<material><mattext texttype="text/html">{{ item.stem }}</mattext></material>
{% for name, texts in item.blanks.items() %}
{% set first = 1000 * loop.index %}
<response_lid ident="response_{{ name }}"><material><mattext>{{ name }}</mattext></material><render_choice>
{% for text in texts %}
<response_label ident="{{ first + loop.index0 }}"><material><mattext texttype="text/plain">{{ text }}</mattext></material></response_label>
{% endfor %}
</render_choice></response_lid>
{% endfor %}
</presentation>
<resprocessing>
<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{% if item.feedback %}
<respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
{% endif %}
{% for name in item.blanks %}
<respcondition><conditionvar><varequal respident="response_{{ name }}">{{ 1000 * loop.index }}</varequal></conditionvar><setvar varname="SCORE" action="Add">{{ "%.2f" % (100 / loop.length) }}</setvar></respcondition>
{% endfor %}
</resprocessing>
{% if item.feedback %}
<itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html">{{ item.feedback }}</mattext></material></flow_mat></itemfeedback>
{% endif %}
</item>
{% endfor %}
</section>
{% endfor %}
</section>
</assessment>
</questestinterop>
