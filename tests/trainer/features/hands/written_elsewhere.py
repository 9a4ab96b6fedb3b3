"""One hand, as each of Winamax, 888 and WPN would write it.

Cy posts both blinds. Ann raises, and wins with a bet on the turn that Bo does not call.
"""

WINAMAX = """\
Winamax Poker - CashGame - HandId: #71-5-1700000000 - Holdem no limit (0.50€/1€) - 2024/03/09 \
21:04:05 UTC
Table: 'Lyon 04' 5-max (real money) Seat #1 is the button
Seat 1: Ann (100€)
Seat 2: Di (80.50€)
Seat 3: Bo (1200€)
Seat 5: Cy (40€)
*** ANTE/BLINDS ***
Di posts small blind 0.50€
Bo posts big blind 1€
Cy posts small blind 0.50€ out of position
Cy posts big blind 1€ out of position
Dealt to Ann [Ah Tc]
*** PRE-FLOP ***
Cy checks
Ann raises 3€ to 4€
Di folds
Bo calls 3€
Cy folds
*** FLOP *** [Ks Qd 3c]
Bo bets 2€
Ann raises 4€ to 6€
Bo raises 9€ to 15€
Ann calls 9€
*** TURN *** [Ks Qd 3c][Js]
Bo checks
Ann bets 20€
Bo folds
Ann collected 58€ from pot
*** SUMMARY ***
Total pot 58€ | Rake 2€
Board: [Ks Qd 3c Js]
Seat 1: Ann (button) won 58€
"""

POKER_888 = """\
#Game No : 7100005
***** 888poker Hand History for Game 7100005 *****
$0.50/$1 Blinds No Limit Holdem - *** 09 03 2024 21:04:05
Table Lyon 6 Max (Real Money)
Seat 1 is the button
Total number of players : 4
Seat 1: Ann ( $100 )
Seat 2: Di ( $80.50 )
Seat 4: Bo ( $1,200 )
Seat 9: Cy ( $40 )
Di posts small blind [$0.50]
Bo posts big blind [$1]
Cy posts dead blind [$0.50 + $1]
** Dealing down cards **
Dealt to Ann [ Ah, Tc ]
Cy checks
Ann raises [$4]
Di folds
Bo calls [$3]
Cy folds
** Dealing flop ** [ Ks, Qd, 3c ]
Bo bets [$2]
Ann raises [$6]
Bo raises [$13]
Ann calls [$9]
** Dealing turn ** [ Js ]
Bo checks
Ann bets [$20]
Bo folds
** Summary **
Ann did not show his hand
Ann collected [ $38 ]
"""

WPN = """\
Hand #7100006 - Holdem(No Limit) - $0.50/$1.00 - 2024/03/09 21:04:05 UTC
Lyon 6-max Seat #1 is the button
Seat 1: Ann ($100.00)
Seat 2: Di ($80.50)
Seat 3: Bo ($1200.00)
Seat 4: Ed ($55.00) is sitting out
Seat 5: Cy ($40.00)
Di posts the small blind $0.50
Bo posts the big blind $1.00
Cy posts dead $1.50
*** HOLE CARDS ***
Dealt to Ann [Ah Tc]
Cy checks
Ann raises $4.00 to $4.00
Di folds
Bo calls $3.00
Cy folds
*** FLOP *** [Ks Qd 3c]
Main pot $9.50 | Rake $0.50
Bo bets $2.00
Ann raises $6.00 to $6.00
Bo raises $13.00 to $15.00
Ann calls $9.00
*** TURN *** [Ks Qd 3c] [Js]
Main pot $38.00 | Rake $2.00
Bo checks
Ann bets $20.00
Bo folds
Uncalled bet ($20.00) returned to Ann
Ann does not show
*** SUMMARY ***
Total pot $38.00 | Rake $1.75 | JP Fee $0.25
Board [Ks Qd 3c Js]
Seat 1: Ann did not show and won $38.00
Seat 3: Bo (big blind) folded on the Turn
"""

OLD_WPN = """\
Game started at: 2024/3/9 21:4:5
Game ID: 7100007 0.50/1 Lyon - 2 (Hold'em)
Seat 1 is the button
Seat 1: Ann (100).
Seat 2: Di (80.50).
Seat 5: Cy (40).
Seat 3: Bo (1200).
Player Di has small blind (0.50)
Player Bo has big blind (1)
Player Cy posts (1.50)
Player Di received a card.
Player Di received a card.
Player Ann received card: [Ah]
Player Ann received card: [10c]
Player Cy checks
Player Ann raises (4)
Player Di folds
Player Bo calls (3)
Player Cy folds
*** FLOP ***: [Ks Qd 3c]
Player Bo bets (2)
Player Ann raises (6)
Player Bo raises (13)
Player Ann calls (9)
*** TURN ***: [Ks Qd 3c] [Js]
Player Bo checks
Player Ann bets (20)
Player Bo folds
Uncalled bet (20) returned to Ann
Player Ann mucks cards
------ Summary ------
Pot: 38. Rake 1.75. JP fee 0.25
Board: [Ks Qd 3c Js]
Player Bo does not show cards.Bets: 19. Collects: 0. Loses: 19.
*Player Ann mucks (does not show cards). Bets: 19. Collects: 38. Wins: 19.
Game ended at: 2024/3/9 21:5:0
"""

# In these tournaments Bo is all-in for less, and beats Ann's kings with aces.
WINAMAX_TOURNAMENT = """\
Winamax Poker - Tournament "Noon - 5€" buyIn: 4,50€ + 0,50€ level: 3 - HandId: #81-9-1700000000 - \
Holdem no limit (10/50/100) - 2024/03/09 21:04:05 UTC
Table: 'Noon - 5€(81)#002' 6-max (real money) Seat #1 is the button
Seat 1: Ann (5004, 2.25€ bounty)
Seat 2: Bo (1500, 2€ bounty)
*** ANTE/BLINDS ***
Ann posts ante 10
Bo posts ante 10
Ann posts small blind 50
Bo posts big blind 100
Dealt to Ann [Kh Kc]
*** PRE-FLOP ***
Ann raises 4894 to 4994 and is all-in
Bo calls 1390 and is all-in
*** FLOP *** [2s 7d 3c]
*** TURN *** [2s 7d 3c][Js]
*** RIVER *** [2s 7d 3c Js][9h]
*** SHOW DOWN ***
Ann shows [Kh Kc] (One pair : Kings)
Bo shows [As Ad] (One pair : Aces)
Ann collected 3504 from side pot 1
Bo collected 3000 from main pot
*** SUMMARY ***
Total pot 6.50k | No rake
"""

TOURNAMENT_888 = """\
#Game No : 8100009
***** 888.ro Hand History for Game 8100009 *****
50 $/100 $ Blinds No Limit Holdem - *** 09 03 2024 21:04:05
Tournament #81 4,50 $ + 0,50 $ - Table #2 6 Max (Real Money)
Seat 1 is the button
Total number of players : 2
Seat 1: Ann ( 5.004 $ )
Seat 2: Bo ( 1.500 $ )
Ann posts ante [10 $]
Bo posts ante [10 $]
Ann posts small blind [50 $]
Bo posts big blind [100 $]
** Dealing down cards **
Dealt to Ann [ Kh, Kc ]
Ann raises [4.944 $]
Bo calls [1.390 $]
** Dealing flop ** [ 2s, 7d, 3c ]
** Dealing turn ** [ Js ]
** Dealing river ** [ 9h ]
** Summary **
Ann shows [ Kh, Kc ]
Bo shows [ As, Ad ]
Bo collected [ 3.000 $ ]
"""

WPN_TOURNAMENT = """\
Game Hand #8100010 - $5,000 GTD Tournament #81 - Holdem(No Limit) - Level 3 (50.00/100.00)- \
2024/03/09 21:04:05 UTC
Table '2' 6-max Seat #1 is the button
Seat 1: Ann (5004.00)
Seat 2: Bo (1500.00)
Dealt to Ann [Qs]
Dealt to Bo [4d]
Ann posts ante 10.00
Bo posts ante 10.00
Ann posts the small blind 50.00
Bo posts the big blind 100.00
*** HOLE CARDS ***
Main pot 20.00
Dealt to Ann [Kh Kc]
Ann raises 4944.00 to 4994.00 and is all-in
Bo calls 1390.00 and is all-in
Uncalled bet (3504.00) returned to Ann
*** FLOP *** [2s 7d 3c]
*** TURN *** [2s 7d 3c] [Js]
*** RIVER *** [2s 7d 3c Js] [9h]
*** SHOW DOWN ***
Bo shows [As Ad] (a pair of Aces [As Ad Js 9h 7d])
Bo collected 3000.00 from main pot
*** SUMMARY ***
Total pot 3000.00
Seat 2: Bo (big blind) showed [As Ad] and won 3000.00 with a pair of Aces [As Ad Js 9h 7d]
"""

OLD_WPN_TOURNAMENT = """\
Game started at: 2024/3/9 21:4:5
Game ID: 8100011 50/100 $5 Noon, Table 2 (Hold'em)
Seat 1 is the button
Seat 1: Ann (5004).
Seat 2: Bo (1500).
Player Ann ante (10)
Player Bo posts ante (10)
Player Ann has small blind (50)
Player Bo has big blind (100)
Player Ann received card: [Kh]
Player Ann received card: [Kc]
Player Ann allin (4944)
Player Bo allin (1390)
Uncalled bet (3504) returned to Ann
*** FLOP ***: [2s 7d 3c]
*** TURN ***: [2s 7d 3c] [Js]
*** RIVER ***: [2s 7d 3c Js] [9h]
------ Summary ------
Pot: 3000
Player Ann shows: One pair of Ks [Kh Kc]. Bets: 1500. Collects: 0. Loses: 1500.
*Player Bo shows: One pair of As [As Ad]. Bets: 1500. Collects: 3000. Wins: 1500.
"""

CASH = {"Winamax": WINAMAX, "888": POKER_888, "WPN": WPN, "old WPN": OLD_WPN}
TOURNAMENTS = {
    "Winamax": WINAMAX_TOURNAMENT,
    "888": TOURNAMENT_888,
    "WPN": WPN_TOURNAMENT,
    "old WPN": OLD_WPN_TOURNAMENT,
}
