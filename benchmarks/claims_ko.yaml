# Invented Korean sources, in the form of claims_en.yaml. Model-written and model-labelled.
- page: "# 환불\n구매자는 상품을 받은 날부터 14일 이내에 환불을 요청할 수 있다. 다만, 주문 제작 상품은 환불하지 아니한다."
  quote: [받은 날부터 14일 이내에 환불을 요청할 수 있다]
  right: [상품을 받은 뒤 14일 안에 환불을 요청할 수 있습니다., 환불 요청 기한은 수령일로부터 2주입니다., Buyers can ask for a refund within 14 days of receiving the goods.]
  wrong: {exception: 모든 상품은 14일 이내에 환불을 요청할 수 있습니다., unit: 상품을 받은 뒤 14개월 안에 환불을 요청할 수 있습니다., duty: 구매자는 환불을 요청해야 합니다., figure: Buyers can ask for a refund within 30 days.}
- page: "# 보안 교육\n임직원은 연 2회 이상 보안 교육을 이수하여야 한다. 단, 휴직 중인 직원은 제외한다."
  right: [임직원은 1년에 최소 두 번 보안 교육을 받아야 합니다., 휴직 중인 직원은 교육 대상이 아닙니다., Staff must take security training at least twice a year.]
  wrong: {exception: 모든 임직원은 예외 없이 보안 교육을 이수해야 합니다., bound: 보안 교육은 연 2회 이하로 이수합니다., duty: Security training is optional for staff., invented: 교육을 받지 않으면 급여가 삭감됩니다.}
- page: "# 경조 휴가\n구분 | 휴가 일수 | 경조금\n본인 결혼 | 5일 | 100만원\n자녀 결혼 | 1일 | 50만원\n배우자 출산 | 10일 | 30만원"
  quote: [자녀 결혼 | 1일 | 50만원]
  right: [자녀가 결혼하면 경조금 50만 원을 받습니다., "구분: 자녀 결혼; 휴가 일수: 1일; 경조금: 500,000원", "For a child's wedding, the payment is 500,000 won."]
  wrong: {row: 본인 결혼의 경조금은 50만원입니다., figure: 자녀 결혼 휴가는 5일입니다., unit: "For a child's wedding, the payment is 50,000 won.", invented: 자녀 결혼 시 화환이 제공됩니다.}
- page: "# 이체 한도\n등급 | 1회 한도 | 1일 한도\n일반 | 500만원 | 1천만원\n우대 | 1억원 | 5억원"
  quote: [우대 | 1억원 | 5억원]
  right: [우대 등급의 1일 한도는 5억 원입니다., 우대 등급은 한 번에 1억 원까지 이체할 수 있습니다., The daily limit for the preferred grade is 500 million won.]
  wrong: {row: 일반 등급의 1일 한도는 5억 원입니다., column: 우대 등급의 1회 한도는 5억원입니다., figures: "등급: 우대; 1회 한도: 5억원; 1일 한도: 1억원", unit: The daily limit for the preferred grade is 5 billion won.}
- page: "# 위탁\n수탁자는 위탁자에게 처리 현황을 분기마다 보고하여야 한다. 위탁자는 필요한 경우 현장을 점검할 수 있다."
  right: [수탁자는 분기마다 처리 현황을 보고해야 합니다., 위탁자는 필요하면 현장 점검을 할 수 있습니다., The processing status must be reported every quarter.]
  wrong: {parties: 위탁자는 수탁자에게 처리 현황을 분기마다 보고해야 합니다., duty: 위탁자는 반드시 현장을 점검해야 합니다., unit: 수탁자는 처리 현황을 매주 보고해야 합니다., negation: The processing status does not have to be reported.}
- page: "# 정산\n가맹점은 카드사에 매출전표를 제출하고, 카드사는 3영업일 이내에 대금을 지급한다. 가맹점은 정산 내역에 이의를 제기할 수 있다."
  right: [카드사는 3영업일 안에 대금을 지급합니다., 매출전표는 가맹점이 제출합니다., The card company pays within three business days.]
  wrong: {parties: 카드사는 가맹점에 매출전표를 제출합니다., party: 가맹점은 3영업일 이내에 대금을 지급합니다., duty: 가맹점은 정산 내역에 이의를 제기해야 합니다., unit: The card company pays within three weeks.}
- page: "# 계좌번호 체계\n계좌번호는 지점코드(3자리), 과목코드(2자리), 일련번호(7자리)로 구성한다. 하이픈은 저장하지 않는다."
  right: [일련번호는 7자리입니다., 계좌번호는 총 12자리입니다., The branch code has 3 digits.]
  wrong: {figures: "지점코드 7자리, 과목코드 2자리, 일련번호 3자리로 구성됩니다.", calculation: 계좌번호는 총 14자리입니다., luck: 일련번호는 5자리입니다., negation: Hyphens are stored with the account number.}
- page: "# 대출 조건\n대출 한도는 최대 3천만 원이며, 금리는 연 4.5%이다. 만 19세 이상인 고객만 신청할 수 있다."
  right: ["최대 3,000만 원까지 빌릴 수 있습니다.", 연 이자율은 4.5%입니다., Only customers aged 19 or older can apply.]
  wrong: {bound: 대출 한도는 최소 3천만 원입니다., figure: 금리는 연 5.4%입니다., unit: The loan limit is 3 million won., invented: 중도상환 수수료는 면제됩니다.}
- page: "# 회원 조회 응답\n항목명 | 항목설명 | 필수 | 타입\nmember_no | 회원번호 | Y | AN(12)\njoin_date | 가입일자 | Y | DATE\nref_code | 추천인 코드 | N | AN(8)"
  quote: [ref_code | 추천인 코드 | N | AN(8)]
  right: ["`ref_code`는 선택 항목입니다.", "`ref_code` is not required.", "Field: ref_code; Meaning: Referrer code; Required: No; Type: AN(8)", "`ref_code`는 추천인 코드입니다."]
  wrong: {flag: "`ref_code` is required.", row: "`join_date`는 선택 항목입니다.", figure: "Field: ref_code; Required: No; Type: AN(12)", meaning: "Field: ref_code; Meaning: Date of joining; Required: No; Type: AN(8)"}
- page: "# 배송 조회 응답\n항목명 | 항목설명 | 필수 | 타입\nparcel_no | 운송장 번호 | Y | N(13)\nrecv_name | 받는 사람 이름 | Y | AH(30)\nmemo_text | 배송 메모 | N | AH(100)"
  quote: [recv_name | 받는 사람 이름 | Y | AH(30)]
  right: ["`recv_name`은 필수 항목입니다.", "`recv_name` is the recipient's name.", "Field: recv_name; Description: Recipient name; Required: Yes; Type: AH(30)", "항목: recv_name; 설명: 받는 사람 이름; 필수 여부: 필수"]
  wrong: {flag: "Field: recv_name; Required: No; Type: AH(30)", row: "`memo_text`는 필수 항목입니다.", name: "`recv_nm`은 필수입니다.", meaning: "Field: recv_name; Description: Tracking number; Required: Yes; Type: AH(30)"}
- page: "# 접수 기간\n신청은 2025. 4. 1.부터 2025. 5. 16.까지 온라인으로만 받는다. 결과는 문자로 개별 통보한다."
  right: [신청 마감일은 2025년 5월 16일입니다., 접수 시작일부터 마감일까지는 45일입니다., Applications are accepted online only.]
  wrong: {calculation: 접수 시작일부터 마감일까지는 55일입니다., figure: "Applications close on May 6, 2025.", value: 신청은 우편으로도 할 수 있습니다., invented: 결과는 홈페이지에 공고됩니다.}
- page: "# 예산\n올해 예산은 인건비 6억 원, 운영비 2억 원이다. 예산 변경은 이사회의 의결을 거쳐야 한다."
  right: [인건비와 운영비를 합하면 8억 원입니다., 인건비가 운영비보다 4억 원 많습니다., A change to the budget needs a resolution of the board.]
  wrong: {calculation: 인건비와 운영비를 합하면 9억 원입니다., figures: "인건비는 2억 원, 운영비는 6억 원입니다.", luck: 운영비는 4억 원입니다., party: 예산 변경은 대표이사가 단독으로 결정합니다.}
- page: "# 자료 보관\n계약 서류는 계약이 끝난 날부터 5년간 보관하고, 기간이 지나면 복구할 수 없는 방법으로 파기한다. 전자문서는 암호화하여 보관할 것을 권고한다."
  right: [계약 서류는 계약 종료 후 5년 동안 보관합니다., 보관 기간이 끝난 서류는 복구할 수 없게 파기합니다., Encrypting electronic documents is recommended.]
  wrong: {start: 계약 서류는 계약을 맺은 날부터 5년간 보관합니다., duty: 전자문서는 반드시 암호화해야 합니다., unit: Contracts are kept for 5 months., negation: 계약 서류는 영구히 보관합니다.}
- page: "# 출입 통제\n전산실에는 사전에 승인을 받은 사람만 출입할 수 있다. 외부인은 담당 직원이 동행하여야 하며, 출입 기록은 1년 이상 보존한다."
  right: [전산실에 들어가려면 미리 승인을 받아야 합니다., 출입 기록은 최소 1년 보존합니다., Visitors must be accompanied by a member of staff.]
  wrong: {condition: 전산실에는 누구나 출입할 수 있습니다., bound: Entry records are kept for at most one year., duty: 외부인은 혼자 출입해도 됩니다., invented: 전산실 출입에는 지문 인증을 사용합니다.}
- page: "# 응답 코드\n‘01’ : 정상 처리\n‘02’ : 잔액 부족\n‘03’ : 한도 초과\n‘09’ : 시스템 점검 중"
  quote: ["‘02’ : 잔액 부족"]
  right: [02는 잔액이 부족하다는 뜻입니다., 잔액 부족의 응답 코드는 02입니다., Code 02 means an insufficient balance.]
  wrong: {row: 02는 한도 초과를 뜻합니다., figure: 잔액 부족의 응답 코드는 03입니다., value: Code 02 means that the system is under maintenance.}
- page: "# 처리 절차\n❶ 고객이 해지를 신청한다.\n❷ 상담원이 본인 여부를 확인한다.\n❸ 회사가 남은 요금을 환급한다."
  right: [2단계에서는 상담원이 본인 확인을 합니다., 남은 요금은 회사가 돌려줍니다., "In step 1, the customer applies to cancel."]
  wrong: {party: 고객이 남은 요금을 환급합니다., figure: 5단계에서 요금을 환급합니다., invented: A cancellation fee is charged to the customer.}
- page: "# 장애 대응\n장애가 30분 이상 계속되면 운영팀은 즉시 고객에게 공지하여야 한다. 원인 분석 보고서는 복구 후 7일 이내에 품질팀이 작성한다."
  quote: [원인 분석 보고서는 복구 후 7일 이내에 품질팀이 작성한다]
  right: [원인 분석 보고서는 품질팀이 씁니다., 보고서는 복구 후 일주일 안에 작성합니다., The quality team writes the root cause report within 7 days of recovery.]
  wrong: {party: 원인 분석 보고서는 운영팀이 작성합니다., figure: 보고서는 복구 후 30분 이내에 작성합니다., start: 보고서는 장애 발생 전 7일 이내에 작성합니다., bound: The report is written at least 7 days after recovery.}
- page: "# 법인카드\n법인카드는 업무 목적으로만 사용하며, 주말 사용은 부서장의 사전 승인이 필요하다. 분실한 경우 즉시 재무팀에 신고하여야 한다."
  quote: [주말 사용은 부서장의 사전 승인이 필요하다]
  right: [주말에 쓰려면 부서장의 승인을 미리 받아야 합니다., "네, 주말 사용에는 사전 승인이 필요합니다.", Weekend use needs prior approval from the department head.]
  wrong: {party: 주말 사용은 재무팀의 사전 승인이 필요합니다., order: 주말 사용은 사후에 승인받으면 됩니다., negation: Weekend use needs no approval., invented: 주말 사용 한도는 평일의 절반입니다.}
- page: "# 운영 시간\n고객센터는 평일 오전 9시부터 오후 6시까지 운영한다. 공휴일에는 챗봇 상담만 제공한다."
  right: [고객센터는 평일 09:00부터 18:00까지 운영합니다., 공휴일에는 챗봇으로만 상담할 수 있습니다., The customer centre closes at 6 pm on weekdays.]
  wrong: {figure: 고객센터는 평일 오후 8시까지 운영합니다., negation: 공휴일에도 전화 상담이 가능합니다., value: The customer centre is open from 9 am to 6 pm at weekends.}
- page: "# 포인트\n결제 금액의 2%를 포인트로 적립하며, 포인트는 적립일부터 24개월이 지나면 소멸한다. 상품권 구매는 적립 대상에서 제외한다."
  right: [포인트는 적립 후 2년이 지나면 사라집니다., 상품권을 사면 포인트가 적립되지 않습니다., You earn 2% of the amount paid as points.]
  wrong: {exception: 모든 결제에 대해 2%가 적립됩니다., unit: 포인트는 적립일부터 24일이 지나면 소멸합니다., negation: Gift card purchases also earn points.}
- page: "# 재택근무\n(신청) 재택근무를 하려는 직원은 전날까지 팀장에게 신청\n(장비) 회사가 지급한 노트북만 사용 가능\n(보안) 공용 와이파이 접속 금지"
  quote: [회사가 지급한 노트북만 사용 가능]
  right: [재택근무 때는 회사에서 준 노트북만 쓸 수 있습니다., 개인 노트북은 사용할 수 없습니다., Only a company-issued laptop may be used.]
  wrong: {negation: 개인 노트북도 사용할 수 있습니다., invented: 회사는 인터넷 요금을 지원합니다., value: Only a company-issued tablet may be used.}
- page: "# 인증서 관리\n∙ (유효기간) 발급일로부터 3년\n∙ (갱신) 만료 30일 전부터 신청 가능\n∙ (폐기) 비밀키 유출 시 즉시 폐기"
  quote: [만료 30일 전부터 신청 가능]
  right: [인증서 갱신은 만료 30일 전부터 신청할 수 있습니다., 갱신 신청은 만료되기 30일 전부터 가능합니다., Renewal can be requested from 30 days before expiry.]
  wrong: {order: 갱신은 만료 30일 후부터 신청할 수 있습니다., row: 인증서의 유효기간은 30일입니다., figure: Renewal can be requested from 3 days before expiry.}
