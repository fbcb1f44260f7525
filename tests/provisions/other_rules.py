"""Made-up rules in the styles of a Korean regulator, the EU and the UK, a paragraph to a line."""

NOTICE = """주차장업 감독규정
[시행 2020. 3. 1.] [교통위원회고시 제2020-7호, 2020. 2. 4., 일부개정]
제1장 총칙
제1-1조(목적) 이 규정은 「주차장업법」(이하 "법"이라 한다) 및 같은 법 시행령(이하 "영"이라 한다)\
에서 위임된 사항을 정한다.
제1-2조(정의) 이 규정에서 사용하는 용어의 뜻은 다음과 같다.
1. "무인정산기"란 사람 없이 요금을 받는 기계를 말한다.
2. "정기권"이란 한 달 이상 쓰는 표를 말한다.
제2장 영업
제1절 등록
제2-1조(등록요건) ① 영 제2조제1항에서 "교통위원회가 정하여 고시하는 시설"이란 별표 1의 것을 말한다.
② 등록하려는 자는 <별지 제1호 서식>의 신청서를 내야 한다. <개정 2020. 2. 4.>
제2-1조의2(변경) 제2-1조제2항의 사항이 바뀌면 14일 안에 알려야 한다.
제2절 요금
제2-2조(게시) ① 사업자는 무인정산기에 다음 각 호의 사항을 붙여야 한다.
1. 요금표
2. 다음 각 목의 연락처
가. 낮의 전화번호
나. 밤의 전화번호
② 위반한 자는 법 제3조 및 제2-1조의2에 따른다.
제2-3조(특례) 제2-2조제1항에도 불구하고 임시주차장은 말로 알릴 수 있다.
제3장 보칙
제3-1조(준용) 노상주차장에는 제2-1조부터 제2-3조까지의 규정을 준용한다.
제3-2조(재검토) 위원회는 제2장제2절 및 [별표 2]를 3년마다 검토한다.
부 칙 <제2020-7호, 2020. 2. 4.>
제1조(시행일) 이 규정은 2020년 3월 1일부터 시행한다.
제2조(경과조치) 이미 등록한 자는 그대로 영업할 수 있다.
[별표 1] <개정 2020. 2. 4.>
시설 기준(제2-1조제1항 관련)
1. 차단기를 둘 것
2. 조명은 70럭스 이상일 것
[별표 2] 과태료의 기준
1. 처음 어기면 10만원
2. 다시 어기면 30만원
[별지 제1호 서식]
주차장업 등록 신청서"""

DECREE = """주차장업법 시행령
제1조(목적) 이 영은 「주차장업법」에서 위임된 사항을 정한다.
제2조(시설) ① 사업자는 교통위원회가 정하여 고시하는 시설을 갖추어야 한다.
② 시설은 해마다 살핀다.
제3조(수수료) 수수료는 받지 아니한다."""

EU = """REGULATION (EU) 2019/4321 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL
of 5 June 2019
on the safety of cable ferries (Cable Ferry Regulation)
Whereas:
(1) Cable ferries carry many passengers.
(2) Their safety should be the same throughout the Union.
HAVE ADOPTED THIS REGULATION:
CHAPTER I
General provisions
Article 1
Scope
1. This Regulation applies to every cable ferry.
2. Paragraph 1 does not apply to the craft listed in Annex II.
Article 2
Definitions
For the purposes of this Regulation:
(1) ‘operator’ means the person who runs a ferry;
(2) ‘incident’ means an event that endangers a passenger.
CHAPTER II
Duties
Section 1
Reports
Article 3
Notification
1. The operator shall notify the authority within 48 hours of:
(a) each broken cable;
(b) each collision.
2. The notice referred to in point (a) of paragraph 1 shall follow Annex I.
3. Article 4 of Directive 2009/77/EC and Article 5 of that Directive continue to apply.
Section 2
Records
Article 4
Logs
1. A log shall record each event under Article 3(1), point (b).
2. By way of derogation from Article 3(1), a ferry without passengers may report monthly.
Article 4a
Fees
Fees are set under Article 2 of Regulation (EU) No 1093/2010 and Chapter I.
Article 5
Entry into force
This Regulation shall apply from 1 January 2020.
ANNEX I
Contents of a notice
1. The place.
2. The time.
ANNEX II
Exempt craft
1. Rafts.
2. Pontoons."""

UK = """STATUTORY INSTRUMENTS
2021 No. 987
The Cable Ferries (Enforcement) Regulations 2021
PART 1
Introduction
Citation
1.—(1) These Regulations may be cited as the Cable Ferries (Enforcement) Regulations 2021.
(2) They extend to England and Wales.
Interpretation
2. In these Regulations—
“the 1995 Act” means the Harbours Act 1995;
“the EU Regulation” means Regulation (EU) 2019/4321;
“officer” means—
(a) a harbour master, or
(b) a deputy of a person within paragraph (a).
PART 2
Enforcement
Offences
3.—(1) Subject to paragraph (3), it is an offence to contravene Article 3(1) of the EU Regulation.
(2) An officer may detain the ferry under section 4 of the 1995 Act.
(3) It is a defence that the radio had failed.
Appeals
4.—(1) A person may appeal against detention under regulation 3(2).
(2) Paragraph 2 of the Schedule sets the time for it.
(3) Section 1 applies to the costs.
Review
5. The Secretary of State must review regulations 3 and 4.
SCHEDULE Regulation 4(2)
Procedure
1. An appeal is made in writing.
2. It is made within 28 days."""
