# Invented English sources, with claims in both languages. Model-written and model-labelled.
# `page` is read by tests/claims/sources.py. Without `quote`, the whole page is cited.
# The first, third, fifth... source is for tuning, and the others are for reporting.
- page: "# Refunds\nCustomers may return any item within 30 days of delivery, except software that has been opened. Refunds go to the original payment method."
  quote: [may return any item within 30 days of delivery]
  right: [Items can be returned within 30 days of delivery., Opened software cannot be returned., 배송 후 30일 이내에 반품할 수 있습니다.]
  wrong: {exception: "All items can be returned within 30 days, whatever they are.", unit: Items can be returned within 30 weeks of delivery., figure: 배송 후 90일 이내에 반품할 수 있습니다., duty: Customers must return items within 30 days of delivery.}
- page: "# Overtime\nAll staff except interns are paid for overtime. Overtime must be approved by a line manager in advance."
  right: [Interns are not paid for overtime., A line manager has to approve overtime beforehand., 초과근무는 사전에 관리자의 승인을 받아야 합니다.]
  wrong: {exception: Everyone on the staff is paid for overtime., duty: Overtime may be approved by a line manager in advance., party: Overtime must be approved by the finance director., invented: 초과근무 수당은 다음 달 급여와 함께 지급됩니다.}
- page: "# Hotel limits\nCity | Nightly limit | Meals per day\nLondon | $240 | $70\nLisbon | $150 | $45\nOslo | $210 | $80"
  quote: [Lisbon | $150 | $45]
  right: [The nightly hotel limit in Lisbon is $150., "City: Lisbon; Nightly limit: $150; Meals per day: $45", 리스본의 1박 한도는 150달러입니다.]
  wrong: {row: The nightly hotel limit in Oslo is $150., column: The nightly limit in Lisbon is $45., figures: "City: Lisbon; Nightly limit: $45; Meals per day: $150", unit: The nightly limit in Lisbon is €150.}
- page: "# Support plans\nPlan | Response time | Monthly price\nBasic | 48 hours | $20\nTeam | 8 hours | $90\nEnterprise | 1 hour | $400"
  quote: [Team | 8 hours | $90]
  right: [The Team plan costs $90 a month., "On the Team plan, the response time is 8 hours.", Team 요금제의 응답 시간은 8시간입니다.]
  wrong: {row: The Basic plan has a response time of 8 hours., unit: The Team plan has a response time of 8 days., figure: The Team plan costs $400 a month., invented: The Team plan includes a dedicated account manager.}
- page: "# Delivery\nThe supplier shall notify the buyer of any delay within five business days. The buyer may then cancel the order without penalty."
  right: [The supplier must tell the buyer about a delay within 5 business days., "After a delay, the buyer can cancel without a penalty.", 공급자는 지연 사실을 5영업일 이내에 구매자에게 알려야 합니다.]
  wrong: {parties: The buyer shall notify the supplier of any delay within five business days., duty: The buyer must cancel the order after a delay., unit: The supplier must report a delay within five hours., negation: 구매자는 주문을 취소할 때 위약금을 내야 합니다.}
- page: "# Deposit\nThe landlord must return the deposit to the tenant no later than 21 days after the lease ends. The tenant may ask for an itemised list of deductions."
  right: [The deposit has to be returned within 21 days of the end of the lease., Tenants can request an itemised list of deductions., 임대인은 임대차 종료 후 21일 이내에 보증금을 돌려줘야 합니다.]
  wrong: {parties: The tenant must return the deposit to the landlord after the lease ends., duty: The tenant must ask for an itemised list of deductions., bound: The landlord must wait at least 21 days to return the deposit., unit: 임대인은 21개월 이내에 보증금을 돌려줘야 합니다.}
- page: "# Passwords\nA password must have at least 12 characters and is changed every 90 days. Using a password manager is recommended."
  right: [Passwords need 12 characters or more., Passwords are changed every 90 days., 비밀번호는 12자 이상이어야 합니다.]
  wrong: {bound: A password must have at most 12 characters., figures: A password must have at least 90 characters and is changed every 12 days., duty: Staff must use a password manager., invented: Passwords must contain a special symbol.}
- page: "# Uploads\nA file may be no larger than 25 MB, and an account can hold up to 500 files. Files are scanned for viruses before they are stored."
  right: [The maximum file size is 25 MB., Files get a virus scan before storage., 한 계정에는 파일을 최대 500개까지 보관할 수 있습니다.]
  wrong: {bound: An account must hold at least 500 files., unit: The maximum file size is 25 GB., order: Files are scanned for viruses only after they are stored., negation: 파일은 바이러스 검사 없이 저장됩니다.}
- page: "# Create an order\nField | Meaning | Required | Type\norder_id | Order number | Y | string(20)\ncoupon_code | Discount coupon | N | string(12)\nship_date | Shipping date | Y | date"
  quote: [coupon_code | Discount coupon | N | string(12)]
  right: ["`coupon_code` is optional.", "`coupon_code` holds the discount coupon.", "`coupon_code`는 필수 항목이 아닙니다.", "필드: coupon_code; 설명: 할인 쿠폰; 필수: 아니오"]
  wrong: {flag: "`coupon_code` is required.", row: "`ship_date` is optional.", name: "`coupon_id` is optional.", meaning: "필드: coupon_code; 설명: 배송 주소; 필수: 아니오"}
- page: "# Register a device\nParameter | Description | Mandatory | Length\ndevice_id | Serial number of the device | Yes | 32\nnick_name | Name shown to the user | No | 40"
  quote: [device_id | Serial number of the device | Yes | 32]
  right: ["`device_id` is a required parameter.", "`device_id` is the device's serial number.", "`device_id`는 필수입니다.", "항목: device_id; 설명: 기기의 일련번호; 필수: 예"]
  wrong: {flag: "`device_id`는 생략할 수 있습니다.", row: "`device_id` has a length of 40.", name: "`deviceId` is required.", meaning: "`device_id` is the name shown to the user."}
- page: "# Pilot\nThe pilot starts on 3 March 2025 and ends on 27 June 2025. It is open to staff in the Leeds office."
  right: [The pilot lasts 116 days., "The pilot ends on June 27, 2025.", 시범 운영은 2025년 3월 3일에 시작합니다.]
  wrong: {calculation: The pilot lasts 126 days., figures: The pilot starts on 27 June 2025 and ends on 3 March 2025., figure: "The pilot ends on July 27, 2025.", party: The pilot is open to staff in the Bristol office.}
- page: "# Results\nRevenue was $80 million in 2023 and $100 million in 2024. The growth came mainly from subscriptions."
  right: [Revenue rose by $20 million from 2023 to 2024., Revenue grew by 25% in 2024., 2024년 매출은 1억 달러였습니다.]
  wrong: {calculation: Revenue grew by 35% in 2024., figures: Revenue was $100 million in 2023 and $80 million in 2024., direction: Revenue fell by $20 million from 2023 to 2024., invented: The growth came mainly from hardware sales.}
- page: "# Leave\nEmployees get 20 days of annual leave and 5 days of study leave. Unused leave expires on 31 March."
  right: [Employees get 25 days of leave in total., Leave that is not used expires on March 31., 직원의 연차는 20일입니다.]
  wrong: {calculation: Employees get 30 days of leave in total., luck: Employees get 15 days of annual leave., figures: Employees get 5 days of annual leave., negation: Unused leave never expires.}
- page: "# Fees\nThe set-up fee is $300 and the licence fee is $1,200. Schools do not pay the set-up fee."
  right: ["Together, the two fees come to $1,500.", Schools are exempt from the set-up fee., "라이선스 비용은 1,200달러입니다."]
  wrong: {calculation: "Together, the two fees come to $1,600.", luck: The licence fee is $900., figures: The licence fee is $300., negation: 학교도 설치비를 내야 합니다.}
- page: "# Logs\nAccess logs are reviewed once a month and kept for at least one year. Only the security team can delete them."
  right: [Access logs must be kept for at least 12 months., The logs are reviewed monthly., 접속 기록은 최소 1년간 보관합니다.]
  wrong: {figure: Keeping logs for three months is enough., figures: Access logs are kept for one month., bound: 접속 기록은 최대 1년간 보관합니다., party: Any employee can delete the logs.}
- page: "# Sessions\nA session ends after 30 minutes without activity. A refresh token is valid for 2 weeks, unless the user signs out."
  right: [A refresh token is valid for 14 days., Sessions time out after 30 idle minutes., 30분 동안 활동이 없으면 세션이 종료됩니다.]
  wrong: {exception: A refresh token is always valid for 2 weeks., unit: A session ends after 30 seconds without activity., figures: A session ends after 2 weeks without activity., invented: Users are warned by email before a session ends.}
- page: "# Incidents\nThe processor reports a breach to the controller, and the controller informs the regulator within 72 hours. Customers are told only if the risk is high."
  right: [The controller has 72 hours to inform the regulator., Customers are notified when the risk is high., 규제 기관에는 72시간 이내에 알립니다.]
  wrong: {parties: The controller reports a breach to the processor., condition: Customers are told about every breach., party: The processor informs the regulator within 72 hours., unit: 규제 기관에는 72일 이내에 알립니다.}
- page: "# Audits\nThe auditor sends the draft report to the board, and the board appoints the reviewer. Meetings can be held online if every member agrees."
  right: [The board receives the draft report from the auditor., The reviewer is appointed by the board., 모든 구성원이 동의하면 온라인으로 회의할 수 있습니다.]
  wrong: {parties: The board sends the draft report to the auditor., party: The auditor appoints the reviewer., duty: Meetings must be held online., condition: Meetings can be held online even if a member objects.}
- page: "# Cleaning the filter\n❶ Switch the pump off. ❷ Remove the cover. ❸ Rinse the filter in cold water. Never use detergent."
  right: [Step 1 is to switch off the pump., The filter is rinsed in cold water., 세제를 사용하면 안 됩니다.]
  wrong: {value: Rinse the filter in hot water., negation: Use a mild detergent on the filter., figure: Step 5 is to rinse the filter., invented: 필터는 햇볕에 말려야 합니다.}
- page: "# Battery\nCharge the battery at temperatures between 5°C and 35°C. A full charge takes about 3 hours. The warranty does not cover water damage."
  right: [Charging fully takes around three hours., Water damage is excluded from the warranty., 완전히 충전하는 데 약 3시간이 걸립니다.]
  wrong: {unit: Charge the battery between 5°F and 35°F., negation: The warranty covers water damage., figure: A full charge takes about 5 hours., invented: The battery can be replaced by the user.}
- page: "# Remote work\nEmployees may work from home up to three days a week. New hires work in the office during their first month. The company provides a laptop and a monitor."
  quote: [may work from home up to three days a week]
  right: ["Yes, you can work from home for up to 3 days a week.", Working from home is allowed on at most three days each week., 재택근무는 주 3일까지 가능합니다.]
  wrong: {duty: Employees must work from home three days a week., bound: Employees may work from home at least three days a week., figure: 재택근무는 주 4일까지 가능합니다., invented: Employees may work from abroad.}
- page: "# Expenses\nClaims are submitted through the finance portal by the 10th of the following month. A receipt is required for any expense over $25. Alcohol is not reimbursed."
  quote: [A receipt is required for any expense over $25]
  right: [You need a receipt for expenses above $25., Expenses of more than 25 dollars require a receipt., 25달러를 초과하는 지출에는 영수증이 필요합니다.]
  wrong: {duty: Receipts are optional for expenses over $25., bound: A receipt is required for any expense under $25., figure: A receipt is required for any expense over $10., invented: Receipts must be signed by a manager.}
- page: "# Endpoints\nName | Address | Method\nList invoices | /billing/invoices | GET\nList payments | /billing/invoices/pay ments | POST"
  quote: [List payments | /billing/invoices/pay ments | POST]
  right: ["Payments are listed at `/billing/invoices/payments`.", Listing payments uses the POST method., "결제 목록의 주소는 `/billing/invoices/payments`입니다."]
  wrong: {row: "Payments are listed at `/billing/invoices`.", value: Listing payments uses the GET method., name: "Payments are listed at `/billing/payments`."}
- page: "# Income statement (in millions)\nItem | 2024 | 2023\nNet sales | $4,312 | $3,980\nResearch and development | $615 | $540"
  quote: ["Net sales | $4,312 | $3,980"]
  right: ["Net sales were $4,312 million in 2024.", Net sales in 2024 were about $4.3 billion., "Net sales increased by $332 million from 2023 to 2024."]
  wrong: {column: "Net sales were $3,980 million in 2024.", row: "Research and development cost $4,312 million in 2024.", unit: "Net sales were $4,312 billion in 2024."}
