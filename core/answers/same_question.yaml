# How a question is rewritten before it is compared: a pattern, then what takes its place. Rules
# apply in order, to lower-case text. A word that no rule names must be in both questions, so add
# only what never changes the answer. Words in capitals are explained in same_question.py.

english:
  # Courtesy.
  - ["(?:hi|hello|hey|please|pls|thanks|thank you|kindly|exactly|again\\W*$)", ""]
  - ["(?:(?:can|could|would|will) you )?(?:tell|remind|show) me(?: about)?|(?:can|could|would) you explain|^\\s*(?:explain|describe|list)|do you know|let me know|i(?: would|'d)? (?:like|want|need) to know|i wonder", "WHAT"]
  - ["WHAT\\s+(?:if|whether)", ""]
  # Contractions.
  - ["can't|cannot", "can not"]
  - ["won't", "will not"]
  - ["(\\w+)n't", "\\1 not"]
  - ["(what|who|where|when|how|it|there)'s", "\\1 is"]
  - ["(\\w+)'s", "\\1"]
  # "Need not" and "must not" are opposites, so neither is left to the rules for duty below.
  - ["(?:must|shall|should)\\s+not", "forbidden"]
  - ["not\\s+(?:have|need|required) to|need\\s+not", "needless"]
  # What is asked for.
  - ["(?:when|after how long|how soon)\\s+(?:do|does|will) (.+?)expire|how long (?:until|before)(.+?)expires?", "DURATION VALID \\1 \\2"]
  - ["(?:for )?how (?:long|many (?:minutes|hours|days|weeks|months|years)) (?:do|does|will) (.+?)last(?: for)?(?=\\W*$)", "DURATION VALID \\1"]
  - ["life ?(?:time|span)|(?:validity|expiry|expiration) (?:period|time)|period of validity|validity", "DURATION VALID"]
  - ["(?:(?:stays?|remains?) )?valid(?: for(?=\\W*$))?|good for(?=\\W*$)", "VALID"]
  - ["how (?:often|frequently)|at (?:what|which) intervals?|every how many \\w+|frequency|interval", "OFTEN"]
  - ["(?:for )?how (?:long|much time|many (?:minutes|hours|days|weeks|months|years)(?= (?:is|are|do|does|must|should|can|may|will)))|duration|(?<=retention )(?:period|time)", "DURATION"]
  - ["how much (?:do|does|will) (.+?)cost|what does(.+?)cost", "COST \\1 \\2"]
  - ["how much (?:is|are)", "WHAT"]
  - ["prices?|costs?", "COST"]
  - ["how many|(?<=the )number of", "COUNT"]
  - ["what is the (?:way|procedure|process|method) (?:to|for|of)|what are the steps (?:to|for)|how to|how(?= (?:do|does|can|should|must|is|are))", "HOW"]
  - ["what does(.+?)mean|what is (?:meant by|the (?:meaning|definition) of)|^\\s*define", "WHAT \\1"]
  - ["for what reason|what is the reason (?:for|that)|why", "WHY"]
  - ["^\\s*(?:WHAT\\s+)?when", "WHEN"]
  - ["whom?", "WHO"]
  - ["where", "WHERE"]
  - ["what|which", "WHAT"]
  # Duty and permission.
  - ["(?:it )?(?:have|has|needs?|required|obliged|supposed|necessary|mandatory) to|must|shall|should", "MUST"]
  - ["(?:it )?(?:allowed|permitted|able|possible|ok|okay) to|can|could|may", "MAY"]
  - ["mandatory|compulsory|obligatory", "required"]
  - ["permitted", "allowed"]
  - ["prohibited", "forbidden"]
  # Grammar.
  - ["was|were|did", "PAST"]
  - ["(\\w+ed|kept|sent|paid|made|given|taken|held|told|written)", "PASSIVE \\1"]
  - ["for(?=\\W*$)", ""]
  - ["of|for", "OF"]
  - ["a|an|the|is|are|am|be|do|does|will|i|we|you|my|our|your|there", ""]
  # Synonyms and irregular forms.
  - ["keep(?:s|ing)?|kept|retain(?:s|ed|ing)?", "keep"]
  - ["retention", "PASSIVE keep"]
  - ["max|longest(?=\\s+DURATION)", "maximum"]
  - ["min(?=\\s+[a-z])", "minimum"]
  - ["sent", "send"]
  - ["paid", "pay"]
  - ["submit(?:ted|ting)", "submit"]
  - ["buy|purchase", "buy"]
  - ["begins?", "start"]
  - ["e-mail", "email"]

korean:
  # Courtesy, and the ways of asking "what is it?".
  - ["(?<![가-힣])(?:안녕하세요|혹시|좀|정확히|감사합니다)(?![가-힣])", ""]
  - ["(?:에 ?(?:대해서?|대하여|관해서?) ?)?(?:알려|설명해|말해|가르쳐) ?(?:줘요?|주세요|주실래요|줄래요?|주시겠어요|주십시오)|궁금(?:합니다|해요?)|알고 ?싶(?:어요?|습니다)", "WHAT"]
  - ["(?:어떻게|얼마나) ?(?:되나요|돼요?|됩니까|되죠|되는지|되니)", "WHAT"]
  # What is asked for.
  - ["언제 ?만료[가-힣]*|언제까지 ?유효[가-힣]*|(?:유효|만료) ?(?:기간|시간)|수명", "DURATION VALID"]
  - ["(?<![가-힣])유효(?=[하한합해])", "VALID"]
  - ["얼마나 ?자주|(?:얼마|며칠|몇 ?(?:시간|일|주|개월|달|년)) ?(?:마다|에 ?한 ?번씩?)|(?<![가-힣])주기(?!적)|빈도", "OFTEN"]
  - ["얼마나 ?오래(?: ?동안)?|얼마 ?(?:동안|간)|(?:며칠|몇 ?(?:시간|개월|달|년))(?: ?동안|간)?(?=[ 이인입]|\\W*$)|기간(?![가-힣]*[계망])|얼마나(?= ?(?:보관|보존|VALID))", "DURATION"]
  - ["(?<![가-힣])(?:가격|비용)", "COST"]
  - ["(?:[하되]는 ?)?(?:방법|절차)|어떻게", "HOW"]
  - ["(?<![가-힣])왜(?![가-힣])|(?:[하되]는 ?)?이유", "WHY"]
  - ["(?<![가-힣])언제", "WHEN"]
  - ["(?<![가-힣])누가", "WHO SUBJECT"]
  - ["(?<![가-힣])누구", "WHO"]
  - ["(?<![가-힣])어디(?:에서|서|에)?", "WHERE"]
  - ["(?<![가-힣])(?:무엇|뭔가요|뭔지|뭐야?|무슨|어떤|얼마(?!나))", "WHAT"]
  # Duty and permission. A denial is left as it was written, and so never matches its opposite.
  - ["(?<=[가-힣][^\\sA-Z야도])(?=[되돼됩될됐])", "PASSIVE"]
  - ["(?:해|하여|되어|돼|[어아여])?야만? ?(?:하나요|합니까|해요?|하죠|하는지|하는가요?|할까요?|되나요|됩니까|돼요?|하니)", "MUST"]
  - ["[할될을]? ?수 ?있(?:나요|습니까|어요?|죠|는지|을까요?)|(?:해|[어아])도 ?(?:되나요|됩니까|돼요?|되는지|될까요?)|(?<![불가-힣])가능(?:한가요|합니까|해요?|한지|할까요?)", "MAY"]
  # Endings, and then particles. Those that carry meaning (만, 도, 부터, 까지, 에게) stay.
  - ["(?:했|됐|되었|였|이었)(?:나요|습니까|어요?|는지|죠)(?![가-힣])", "PAST"]
  - ["(?:[하되]나요|[합됩입]니까|[해돼]요|[한인]가요?|[하되]는지|[한인]지|[하되이]?죠|[이]?[예에]요|[할될일]까요?|이야|하니|나요|습니까|어요)(?![가-힣])", ""]
  - ["(?<![가-힣])[해돼야요](?![가-힣])|(?<=[가-힣]{2})[해돼](?=\\W*$)", ""]
  - ["(?:(?<=[가-힣]{2})|(?<![가-힣]))(?:[은는]요?|이?란|의)(?![가-힣])|(?<=[가-힣])[은는]요?(?![가-힣])", ""]
  - ["(?:(?<=[가-힣]{2})|(?<![가-힣]))[이가](?![가-힣])", "SUBJECT"]
  - ["[을를](?![가-힣])", "OBJECT"]
  # Synonyms.
  - ["보존", "보관"]
  - ["바꿔|바꾸", "변경"]
  - ["패스워드", "비밀번호"]
