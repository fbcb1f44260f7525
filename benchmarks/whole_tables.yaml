# Tables that cross pages, model-labelled from pictures of the pages before they were tried.
# `rows` is how many the pictures show under the header. `words` are from different rows, in order.
tables that the rules were mended on:
  "mydata/pdfs/*2022.10*.pdf":
    - {page: 7, rows: 8, words: 2021.2.23; 2021.3.23; 2021.4.19; 2021.5.; 2021.7.29; 2021.11.10; 2022.10; 221115}
  "mydata/pdfs/*API*.pdf":
    - page: 116
      rows: 9
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; total_balance_amt; charge_balance_amt;
        reserve_balance_amt; reserve_due_amt; exp_due_amt
    - page: 125
      rows: 12
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; next_page; bond_cnt; bond_list; bond_num;
        is_consent; bond_type; takeover_date; init_org_code
    - page: 127
      rows: 9
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; prev_org_code; is_debt_mgmt;
        repay_method; balance_amt; bond_principal
    - page: 151
      rows: 8
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; currency_code; balance_amt;
        loan_principal; next_repay_date
    - page: 192
      rows: 20
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; next_page; base_date; prod_cnt; prod_list;
        prod_type; prod_type_detail; prod_code; ex_code; prod_name; pos_type; credit_type;
        is_tax_benefits; purchase_amt; holding_num; eval_amt; currency_code
    - page: 217
      rows: 8
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; currency_code; balance_amt;
        loan_principal; next_repay_date
  mixed/pdfs/3M_2018_10K.pdf:
    - page: 8
      rows: 15
      words: Thulin; Roman; Banovetz; Bauman; Bushman; Delgado; Fong; Gangestad; Hammes; Keel; Khandpur;
        Lindekugel; Ludgate; Poul; Vale
  mixed/pdfs/AMAZON_2017_10K.pdf:
    - {page: 76, rows: 25, words: Plan of Merger; 1997 Stock; 1999 Nonofficer; formatted in XBRL}
  mixed/pdfs/COSTCO_2021_10K.pdf:
    - {page: 67, rows: 44, words: Articles of; 10.3.2; 10.3.3; 10.8.5; 10.8.6; Cover Page}
  mixed/pdfs/ISEP_student_handbook_2020.pdf:
    - {page: 7, rows: 11, words: A+; 5.0; 4.5; 4.0; 3.5; 3.0; 2.5; 2.0; 1.5; 1.0; 0.0}
    - page: 9
      rows: 7
      words: Undergraduate; Research Supervision; Ambassador; Buddy; Attendance; Giving a; Conference
    - {page: 14, rows: 5, words: prior to PQE; Timeline; Examination format; Coursework and; Penalty}
    - {page: 17, rows: 3, words: Exempted; Half of fees; Full fees}
  mixed/pdfs/PIP_Seniors-and-Tech-Use_040314.pdf:
    - {page: 26, rows: 25, words: Total Numbers; Cooperating numbers; Cooperation Rate; Response Rate}
  mixed/pdfs/User_Manual_1500S_Classic_EN.pdf:
    - {page: 101, rows: 57, words: spout Choc; Drain tube; Multitool; 4 pcs; Set of; container lid}
  financebench/pdfs/BESTBUY_2017_10K.pdf:
    - {page: 17, rows: 55, words: Alabama; Vermont; Virginia; Total; Average square}
    - {page: 96, rows: 36, words: Implementation; Letter Agreement; Mobile Performance; XBRL}
  awkward/table-across-pages.pdf:
    - {page: 1, rows: 633, words: Maxim Integrated; Owens-Brockway; Rockwell Collins}
    - {page: 15, rows: 10, words: July; August; September; October; November; December; January; February; March; Total}
tables labelled afterwards:
  "mydata/pdfs/*API*.pdf":
    - page: 110
      rows: 16
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; next_page; irp_cnt; irp_list; irp_name;
        irp_no; irp_type; eval_amt; inv_principal; fund_num; open_date; exp_date; int_rate
    - page: 122
      rows: 15
      words: x-api-tran-id; rsp_code; rsp_msg; next_page; approved_cnt; approved_list; approved_num;
        approved_dtime; status; trans_dtime; merchant_name; merchant_regno; approved_amt; modified_amt;
        total_install_cnt
    - page: 180
      rows: 11
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; short_term_cnt; short_term_list;
        loan_dtime; loan_amt; balance_amt; pay_due_date; int_rate
    - page: 273
      rows: 8
      words: x-api-tran-id; rsp_code; rsp_msg; search_timestamp; exp_date; offered_rate; repay_method; ltv_rate
  awkward/hwp-korean.pdf:
    - {page: 3, rows: 80, words: 최초 배포; last_offered_rate; pay_org_code; min_pay_rate}
  mixed/pdfs/ISEP_student_handbook_2020.pdf:
    - {page: 3, rows: 4, words: Coursework conducted; Lab rotations; Diagnostic English; CITI}
  financebench/pdfs/BLOCK_2016_10K.pdf:
    - {page: 71, rows: 41, words: "31, 2013; 31, 2014; 31, 2015; and warrants; 31, 2016"}
    - {page: 109, rows: 35, words: Restated Certificate; KPMG; Instance; Presentation}
  financebench/pdfs/LOCKHEEDMARTIN_2020_10K.pdf:
    - {page: 112, rows: 63, words: Plan of Merger; Five-Year; CEO New Hire; Cover Page}
  financebench/pdfs/NIKE_2019_10K.pdf:
    - {page: 90, rows: 41, words: Restated Articles; Description of Registrant; Indemnity; Presentation}
