<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
<title>{{ title }}</title>
<description>{{ description }}</description>
{# Canvas's own score is only a comparison of texts, so it stays out of the gradebook and out of sight. #}
<quiz_type>practice_quiz</quiz_type>
<hide_results>always</hide_results>
<points_possible>{{ points|points }}</points_possible>
<shuffle_answers>false</shuffle_answers>
<allowed_attempts>1</allowed_attempts>
<scoring_policy>keep_latest</scoring_policy>
<show_correct_answers>false</show_correct_answers>
</quiz>
