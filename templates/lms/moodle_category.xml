<question type="category"><category><text>{{ path }}</text></category></question>
